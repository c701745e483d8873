from wn_homonymy.commands.options import From, VariantOption
from wn_homonymy.install import install as install_layer
from wn_homonymy.support.text import counted

USAGE = """
Use it in Python:

    import wn

    en = wn.Wordnet("{lexicons}")
    for sense in en.senses("bank"):
        for link in sense.relations("other", data=True):
            if link.subtype == "etymological_lemma":
                print(link.metadata()["identifier"], sense.synset().definition())"""


def install(*, wordnet: str | None = None, variant: VariantOption = None, folder: From = None) -> None:
    """Add the layer to the English wordnets in your `wn` database, in place of any earlier one.

    Parameters
    ----------
    wordnet
        Only this installed wordnet, such as `oewn:2025+`.
    """
    installed = install_layer(wordnet, variant, folder)
    for layer in installed:
        print(f"Installed {layer.specifier}")
        missed = len(layer.uncovered)
        print(f"  on {layer.base.specifier}: {counted(layer.senses, 'sense')}, {missed:,} not covered")
        for earlier in layer.replaced:
            print(f"  replaced {earlier}")
            if (old := earlier.partition(":")[0]) != (new := layer.specifier.partition(":")[0]):
                print(f"  Its id has changed. In your code, replace {old} with {new}.")
    print(USAGE.format(lexicons=installed[-1].lexicons))
