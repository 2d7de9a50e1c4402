import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.functional.renderer.FunctionalSyntaxObjectRenderer;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Dump (logical | all) (INPUT OUTPUT)...: writes what the OWL API reads, in functional syntax. */
public final class Dump {
    public static void main(String[] commandLine) throws IOException {
        Loader loader = new Loader(commandLine);
        List<String> arguments = loader.arguments;
        for (int i = 1; i < arguments.size(); i += 2) {
            Path output = Path.of(arguments.get(i + 1));
            try {
                write(loader.load(arguments.get(i)), arguments.get(0).equals("logical"), output);
            } catch (OWLOntologyCreationException | RuntimeException error) {
                Files.writeString(output, "REFUSED " + error);
            }
        }
    }

    private static void write(OWLOntology ontology, boolean logical, Path output)
        throws IOException, OWLOntologyCreationException {
        try (Writer out = Files.newBufferedWriter(output)) {
            // The renderer takes prefixes from its ontology. An empty one makes it write IRIs in full.
            OWLOntology empty = OWLManager.createOWLOntologyManager().createOntology();
            FunctionalSyntaxObjectRenderer renderer = new FunctionalSyntaxObjectRenderer(empty, out);
            out.write("Ontology(");
            out.write(ontology.getOntologyID().getOntologyIRI().map(iri -> "<" + iri + "> ").orElse(""));
            out.write(ontology.getOntologyID().getVersionIRI().map(iri -> "<" + iri + ">").orElse(""));
            for (var declaration : ontology.getImportsDeclarations()) {
                out.write("\nImport(<" + declaration.getIRI() + ">)");
            }
            Stream<? extends OWLAxiom> axioms =
                logical ? ontology.logicalAxioms(Imports.INCLUDED) : ontology.axioms(Imports.INCLUDED);
            Stream<OWLObject> parts = Stream.concat(logical ? Stream.empty() : ontology.annotations(), axioms);
            for (OWLObject part : (Iterable<OWLObject>) parts::iterator) {
                out.write("\n");
                part.accept(renderer);
            }
            out.write("\n)\n");
        }
    }
}
