import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Collectors;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.Reasoner;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/**
 * Answers a line for each line "TASK DOCUMENT" that it reads. The document is in functional syntax, without imports.
 * "reason" gives "inconsistent", or "consistent" and HermiT's unsatisfiable classes. "profile" gives "violations"
 * and the kinds of violation of OWL 2 DL. Either may give "error" and a cause.
 */
public final class Judge {
    public static void main(String[] arguments) throws Exception {
        long milliseconds = Long.parseLong(new Loader(arguments).arguments.get(0));
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; manager.clearOntologies()) {
            String[] parts = line.split(" ", 2);
            try {
                OWLOntology ontology = manager.loadOntologyFromOntologyDocument(new StringDocumentSource(
                    parts[1], IRI.create("urn:case"), new FunctionalSyntaxDocumentFormat(), null));
                System.out.println(parts[0].equals("profile") ? violations(ontology) : verdict(ontology, milliseconds));
            } catch (Exception | StackOverflowError | AssertionError error) {
                System.out.println("error " + error.toString().replaceAll("\\s+", " "));
            }
        }
    }

    private static String violations(OWLOntology ontology) {
        return new OWL2DLProfile().checkOntology(ontology).getViolations().stream()
            .map(violation -> violation.getClass().getSimpleName())
            .collect(Collectors.joining(" ", "violations ", ""));
    }

    private static String verdict(OWLOntology ontology, long milliseconds) {
        Reasoner reasoner = new Reasoner(new Configuration(), ontology);
        Timer timer = new Timer(true);
        timer.schedule(new TimerTask() {
            @Override
            public void run() {
                reasoner.interrupt();
            }
        }, milliseconds, 50);
        try {
            return !reasoner.isConsistent() ? "inconsistent" : ontology.classesInSignature()
                .filter(cls -> !cls.isOWLNothing() && !reasoner.isSatisfiable(cls))
                .map(cls -> cls.getIRI().toString())
                .collect(Collectors.joining(" ", "consistent ", ""));
        } finally {
            timer.cancel();
            reasoner.dispose();
        }
    }
}
