"""How many taps something takes, and whether everybody can use a page."""

from axe_playwright_python.sync_playwright import Axe

COUNT_TAPS = "addEventListener('click', (event) => (window.taps += event.isTrusted), true); window.taps = 0"
TOO_SMALL = """() => [...document.querySelectorAll(".lb :is(button, a[href], input, select, summary)")]
    .filter((target) => !target.closest("details:not([open]) > :not(summary)"))
    .map((target) => [target.ariaLabel ?? target.textContent, target.getBoundingClientRect()])
    .filter(([, { width, height }]) => width > 1 && Math.min(width, height) < 43.5)
    .map(([name, { width, height }]) => `${name}: ${Math.round(width)} by ${Math.round(height)}`)"""


def faults_on(page, stop):
    """What axe-core finds serious in light or dark, targets too small for a thumb, and sideways scrolling."""
    faults = []
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("options => axe.run(options)", {"resultTypes": ["violations"], **options})
        faults += [
            f"{stop}, {scheme}: {rule['id']} at {rule['nodes'][0]['html'][:120]}"
            for rule in found["violations"]
            if rule["impact"] in ("serious", "critical")
        ]
    faults += [f"{stop}: {small}" for small in page.evaluate(TOO_SMALL)]
    if page.evaluate(
        "[...document.querySelectorAll('.screen')].some((s) => s.scrollWidth > s.clientWidth + 16)"
    ):
        faults.append(f"{stop} is wider than the phone")
    return faults
