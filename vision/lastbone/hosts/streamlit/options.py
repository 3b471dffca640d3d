"""Streamlit's settings. They are set here because an installed wheel has no .streamlit folder."""

from streamlit import config

_PARTS = "primary", "background", "secondaryBackground", "text"
_COLOURS = {
    "light": ("#146149", "#f6f1e6", "#fffdf8", "#1d2925"),
    "dark": ("#63d2a6", "#0f1714", "#1a2521", "#f2ede1"),
}

OPTIONS: dict[str, object] = {
    "browser.gatherUsageStats": False,
    # Streamlit looks up the machine's public address unless it is given one.
    "browser.serverAddress": "localhost",
    "client.showErrorDetails": "none",
    "client.showErrorLinks": "false",
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    # One thread to a tab, so that taps are handled one at a time and in order.
    "runner.fastReruns": False,
    "runner.postScriptGC": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 10,
    "server.maxWidgetStateSize": 1,
    "theme.baseFontSize": 17,
    "theme.baseRadius": "0.8rem",
    "theme.headingFont": "serif",
    **{f"theme.{mode}.{part}Color": _COLOURS[mode][n] for mode in _COLOURS for n, part in enumerate(_PARTS)},
}

# What Streamlit's page is told when it connects. Its error dialogs would lock the page, and a player
# must still be able to photograph and score while the laptop is out of reach.
PAGE_SETTINGS_PATH = "/_stcore/host-config"
PAGE_SETTINGS = {"allowedOrigins": [], "blockErrorDialogs": True, "metricsUrl": "off"}


def apply_options() -> None:
    for name, value in OPTIONS.items():
        config.set_option(name, value)
