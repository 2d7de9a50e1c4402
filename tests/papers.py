"""A tiny corpus about coasts, and files made from it."""

PAPERS = {
    "marsh.txt": (
        "Salt marshes protect the coast. A salt marsh traps sediment, and storm surges lose their force over it.\n"
        "The sea surface temperature (SST) was measured in the estuary. Storm surges flood the tidal flat.\n"
        "We thank Maria Johnson for a previous study of the seagrass meadow.\n"
    ),
    "reef.txt": (
        "Coral reefs bleach when the SST is high. A coral reef shelters the lagoon from storm surges.\n"
        "The seagrass meadow grows in the lagoon, and each storm surge buries the seagrass meadow in sediment.\n"
    ),
    "beach.txt": (
        "A storm surge erodes the beach and the dune. The salt-marsh behind the dune keeps its sediment.\n"
        "Sea surface temperatures rose over the coral reef, and the tidal flat dried.\n"
    ),
}


def write_papers(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in PAPERS.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def pdf_of(*pages):
    """Each page is a list of columns, and each column a list of lines."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for columns in pages:
        stream = "".join(
            f"BT /F 9 Tf 12 TL {40 + 280 * n} 760 Td " + " ".join(f"({line}) '" for line in lines) + " ET\n"
            for n, lines in enumerate(columns)
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}endstream".encode())
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
            % len(objects)
        )
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode()
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
