import java.io.File;
import java.util.List;
import org.semanticweb.elk.owlapi.ElkReasonerFactory;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * Edit INPUT OUTPUT (CLASS OLD_PARENT NEW_PARENT)...: loads, and then for each move checks with ELK and saves. ELK
 * stays loaded and works incrementally. Prints each move's seconds and the number of unsatisfiable classes.
 */
public final class Edit {
    public static void main(String[] commandLine) throws Exception {
        Loader loader = new Loader(commandLine);
        List<String> arguments = loader.arguments;
        var ontology = loader.load(arguments.get(0));
        var factory = ontology.getOWLOntologyManager().getOWLDataFactory();
        OWLReasoner reasoner = new ElkReasonerFactory().createReasoner(ontology);
        for (int at = 2; at < arguments.size(); at += 3) {
            long start = System.nanoTime();
            OWLClass moved = factory.getOWLClass(arguments.get(at));
            ontology.remove(factory.getOWLSubClassOfAxiom(moved, factory.getOWLClass(arguments.get(at + 1))));
            ontology.add(factory.getOWLSubClassOfAxiom(moved, factory.getOWLClass(arguments.get(at + 2))));
            reasoner.flush();
            reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
            int unsatisfiable = reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom().size();
            ontology.saveOntology(IRI.create(new File(arguments.get(1))));
            System.out.println((System.nanoTime() - start) / 1e9 + " " + unsatisfiable);
        }
        reasoner.dispose();
    }
}
