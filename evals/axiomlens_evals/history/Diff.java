import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.model.OWLAxiom;

/** Diff EARLIER LATER: prints the seconds to load and compare both, and the numbers of axioms removed and added. */
public final class Diff {
    public static void main(String[] commandLine) throws Exception {
        Loader loader = new Loader(commandLine);
        long start = System.nanoTime();
        Set<OWLAxiom> earlier = loader.load(loader.arguments.get(0)).axioms().collect(Collectors.toSet());
        Set<OWLAxiom> later = loader.load(loader.arguments.get(1)).axioms().collect(Collectors.toSet());
        Set<OWLAxiom> removed = new HashSet<>(earlier);
        Set<OWLAxiom> added = new HashSet<>(later);
        removed.removeAll(later);
        added.removeAll(earlier);
        System.out.println((System.nanoTime() - start) / 1e9 + " " + removed.size() + " " + added.size());
    }
}
