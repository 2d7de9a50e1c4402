import java.io.File;
import java.util.List;
import org.semanticweb.elk.owlapi.ElkReasonerFactory;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * Edit INPUT OUTPUT CLASS OLD_PARENT NEW_PARENT: loads, moves the class, checks with ELK and saves. Prints the
 * seconds that this takes, and the number of unsatisfiable classes.
 */
public final class Edit {
    public static void main(String[] commandLine) throws Exception {
        Loader loader = new Loader(commandLine);
        List<String> arguments = loader.arguments;
        long start = System.nanoTime();
        var ontology = loader.load(arguments.get(0));
        var factory = ontology.getOWLOntologyManager().getOWLDataFactory();
        OWLClass moved = factory.getOWLClass(arguments.get(2));
        ontology.remove(factory.getOWLSubClassOfAxiom(moved, factory.getOWLClass(arguments.get(3))));
        ontology.add(factory.getOWLSubClassOfAxiom(moved, factory.getOWLClass(arguments.get(4))));
        OWLReasoner reasoner = new ElkReasonerFactory().createReasoner(ontology);
        reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
        int unsatisfiable = reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom().size();
        reasoner.dispose();
        ontology.saveOntology(IRI.create(new File(arguments.get(1))));
        System.out.println((System.nanoTime() - start) / 1e9 + " " + unsatisfiable);
    }
}
