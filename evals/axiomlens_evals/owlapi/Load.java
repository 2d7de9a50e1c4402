import org.semanticweb.owlapi.model.parameters.Imports;

/** Load FILE: prints the seconds that loading takes, and the number of logical axioms. */
public final class Load {
    public static void main(String[] commandLine) throws Exception {
        Loader loader = new Loader(commandLine);
        long start = System.nanoTime();
        var ontology = loader.load(loader.arguments.get(0));
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.println(seconds + " " + ontology.getLogicalAxiomCount(Imports.INCLUDED));
    }
}
