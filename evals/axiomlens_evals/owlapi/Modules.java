import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import uk.ac.manchester.cs.atomicdecomposition.Atom;
import uk.ac.manchester.cs.atomicdecomposition.AtomicDecompositionImpl;
import uk.ac.manchester.cs.owlapi.modularity.ModuleType;
import uk.ac.manchester.cs.owlapi.modularity.SyntacticLocalityModuleExtractor;

/**
 * Modules ONTOLOGY REQUESTS, on a file of logical axioms that each have a number as their one annotation.
 * A request is a line: "atoms", or BOT, STAR or TOP and the IRIs of a signature. Its answer is a line too:
 * the seconds taken, then each atom or the module as a ";" and the numbers of its axioms.
 */
public final class Modules {
    public static void main(String[] commandLine) throws Exception {
        Loader loader = new Loader(commandLine);
        OWLOntology numbered = loader.load(loader.arguments.get(0));
        Map<OWLAxiom, String> numbers = new HashMap<>();
        numbered.logicalAxioms().forEach(axiom -> numbers.merge(
            axiom.getAxiomWithoutAnnotations(),
            axiom.annotations().findFirst().get().getValue().asLiteral().get().getLiteral(),
            (one, other) -> one + " " + other));
        OWLOntology ontology = OWLManager.createOWLOntologyManager().createOntology(numbers.keySet());
        SyntacticLocalityModuleExtractor extractor =
            new SyntacticLocalityModuleExtractor(ontology.getOWLOntologyManager(), ontology, ModuleType.STAR);
        PrintWriter out = new PrintWriter(System.out);
        for (String request : Files.readAllLines(Path.of(loader.arguments.get(1)))) {
            String[] words = request.split(" ");
            Set<OWLEntity> seed = Stream.of(words).skip(1)
                .flatMap(iri -> ontology.entitiesInSignature(IRI.create(iri))).collect(Collectors.toSet());
            List<Collection<OWLAxiom>> groups = new ArrayList<>();
            long start = System.nanoTime();
            if (words[0].equals("atoms")) {
                for (Atom atom : new AtomicDecompositionImpl(ontology).getAtoms()) {
                    groups.add(atom.getAxioms());
                }
            } else {
                extractor.setModuleType(ModuleType.valueOf(words[0]));
                groups.add(extractor.extract(seed));
            }
            out.print((System.nanoTime() - start) / 1e9);
            for (Collection<OWLAxiom> group : groups) {
                out.print(";" + group.stream().filter(numbers::containsKey).map(numbers::get).collect(Collectors.joining(" ")));
            }
            out.println();
        }
        out.flush();
    }
}
