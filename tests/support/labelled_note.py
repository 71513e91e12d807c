"""An invented note whose lines are model-labelled. Many are terse, which leaves the built-in extractor unsure."""

PATH = "memory/2026-03-02.md"
_LABELLED = """\
 ## Bindery
+- Oona lives in Tampere.
+- Spine cloth: grey linen only
+- Board comes from Halden Mill
 - Order form shows the page count and a preview
 - The glue order was late because the card had expired
 - Restarted the gateway twice
 ## Evening
+- Guillotine key hangs behind the door
+- Workshop closed every July
 - Oona sent two photos of the new press
 - The backup drive has 412 GB free
 - Repo is tidy, nothing to commit
""".splitlines()

TEXT = "".join(f"{line[1:]}\n" for line in _LABELLED)
LASTING = {line[3:] for line in _LABELLED if line[0] == "+"}


def stored(home):
    """The text of each active fact and memory, by the line that it came from."""
    results = home.call("list", limit=1000)["results"]
    return {_LABELLED[one["source"]["line"] - 1][3:]: one["text"] for one in results}
