import shlex
from pathlib import Path

from wn_homonymy import pipeline
from wn_homonymy.commands.options import Repeated
from wn_homonymy.commands.sources import DEFAULT_SOURCES, Sources
from wn_homonymy.core.variant import Variant
from wn_homonymy.emit.triples import DumpFormat


def build(
    *,
    sources: Sources = DEFAULT_SOURCES,
    variant: Variant | None = None,
    out: Path | None = None,
    reviews: Repeated[Path] = (),
    forget_reviews: bool = False,
    model_reviews: bool = False,
    rdf_format: Repeated[DumpFormat] = (),
    parameters: Path | None = None,
    from_evidence: bool = False,
    cut: bool = False,
) -> None:
    """Align, group, trace, write WN-LMF and RDF, and release what passes the gate.

    Parameters
    ----------
    variant
        The variant that the WN-LMF and RDF files state; curated by default. The tables hold all five.
    out
        The folder for the release; build/release by default.
    reviews
        A review file of your own, laid over the recipe's. The release keeps it. Repeat for more.
    forget_reviews
        Drop the review files that the release in the folder keeps.
    model_reviews
        With --dictionary, apply the recipe's model-labelled reviews too.
    rdf_format
        Another format to write beside Turtle. Repeat for more.
    parameters
        A file that `refit` wrote, in place of the shipped parameters of consensus.
    from_evidence
        Use the recipe's stored evidence, and no wordnet, dictionary or model. With the shipped recipe,
        write WN-LMF and RDF only if --variant or --rdf-format is given.
    cut
        Replace the recipe's own release, evidence and ids.
    """
    release = pipeline.build(
        sources.read(),
        out,
        variant=variant,
        reviews=reviews,
        forget_reviews=forget_reviews,
        model_reviews=model_reviews,
        rdf_formats=rdf_format,
        parameters=parameters,
        from_evidence=from_evidence,
        cut=cut,
    )
    passed = sum(check.outcome == "passed" for check in release.manifest.checks)
    print(f"Released {release.manifest.version} in {release.folder}, past {passed} checks.")
    if not any(name.startswith("lmf/") for name in release.manifest.files):
        print("It has the tables alone. For WN-LMF and RDF as well, add --variant curated.")
    print(f"Try: wn-homonymy show bank --from {shlex.quote(str(release.folder))}")
