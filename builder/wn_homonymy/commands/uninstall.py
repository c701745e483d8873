from wn_homonymy.install import uninstall as uninstall_layer


def uninstall() -> None:
    """Remove the layer from your `wn` database. Every other lexicon stays."""
    removed = uninstall_layer()
    print("\n".join(f"Removed {specifier}" for specifier in removed) or "No layer is installed.")
