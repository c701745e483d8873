from pathlib import Path

from wn_homonymy import pipeline
from wn_homonymy.commands.options import Repeated
from wn_homonymy.commands.sources import DEFAULT_SOURCES, Sources
from wn_homonymy.core.variant import DEFAULT_VARIANT, Variant
from wn_homonymy.emit.triples import DumpFormat
from wn_homonymy.group.parameters import SHIPPED
from wn_homonymy.paths import DEFAULT_OUT
from wn_homonymy.support.errors import HomonymyError


def build(
    *,
    sources: Sources = DEFAULT_SOURCES,
    variant: Variant = DEFAULT_VARIANT,
    out: Path | None = None,
    reviews: Repeated[Path] = (),
    rdf_format: Repeated[DumpFormat] = (),
    parameters: Path | None = None,
    from_evidence: bool = False,
    cut: bool = False,
) -> None:
    """Align, group, write WN-LMF and RDF, and release what passes the gate.

    Parameters
    ----------
    variant
        The variant that the WN-LMF and RDF files state. The tables hold all five.
    out
        The folder for the release; build/release by default.
    reviews
        A review file of your own, laid over the recipe's. Repeat for more.
    rdf_format
        Another format to write beside Turtle. Repeat for more.
    parameters
        A file that `refit` wrote, in place of the shipped parameters of consensus.
    from_evidence
        Regroup the recipe's stored evidence, with no dictionary and no model.
    cut
        Replace the recipe's own release, evidence and ids.
    """
    recipe = sources.read()
    if cut and (out or recipe.previous is None):
        raise HomonymyError("--cut writes to the recipe's `previous` folder, and takes no --out")
    folder = recipe.previous if cut and recipe.previous else out or DEFAULT_OUT
    release = pipeline.build(
        recipe,
        folder,
        variant=variant,
        reviews=reviews,
        rdf_formats=rdf_format,
        parameters=parameters or SHIPPED,
        from_evidence=from_evidence,
    )
    passed = sum(check.outcome == "passed" for check in release.manifest.checks)
    print(f"Released {release.manifest.version} in {folder}, past {passed} checks.")
    print(f"Try: wn-homonymy show bank --from {folder}")
