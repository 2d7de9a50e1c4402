import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.FileDocumentSource;
import org.semanticweb.owlapi.io.OWLOntologyDocumentSource;
import org.semanticweb.owlapi.io.StreamDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyIRIMapper;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** Loads ontologies offline. An import is a file named by "--import IRI FILE", or else an empty ontology. */
public final class Loader {
    /** The command line without its "--import" options. */
    public final List<String> arguments = new ArrayList<>();

    private final Map<String, File> imports = new HashMap<>();

    static {
        // Every URL connection asks for its proxy first, so a parser that fetches something else stops here.
        ProxySelector.setDefault(new ProxySelector() {
            @Override
            public List<Proxy> select(URI uri) {
                throw new SecurityException("not fetched: " + uri);
            }

            @Override
            public void connectFailed(URI uri, SocketAddress address, IOException cause) {}
        });
    }

    public Loader(String[] commandLine) {
        for (int i = 0; i < commandLine.length; i++) {
            if (commandLine[i].equals("--import")) {
                imports.put(commandLine[++i], new File(commandLine[++i]));
            } else {
                arguments.add(commandLine[i]);
            }
        }
    }

    /** The ontology in a plain or gzipped file, in a manager of its own. */
    public OWLOntology load(String path) throws IOException, OWLOntologyCreationException {
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        OWLOntologyIRIMapper local = iri -> IRI.create(imports.computeIfAbsent(iri.toString(), Loader::empty));
        manager.getIRIMappers().set(local);
        File file = new File(path);
        OWLOntologyDocumentSource source = path.endsWith(".gz")
            ? new StreamDocumentSource(new GZIPInputStream(new FileInputStream(file)), IRI.create(file), null, null)
            : new FileDocumentSource(file);
        return manager.loadOntologyFromOntologyDocument(source);
    }

    private static File empty(String iri) {
        try {
            File file = File.createTempFile("import", ".ofn");
            file.deleteOnExit();
            Files.writeString(file.toPath(), "Ontology()");
            return file;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
