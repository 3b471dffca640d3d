"""Stands in for the browser's speech, since a headless one has no voices."""

from playwright.sync_api import expect

_FAKE_SPEECH = """
window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "online", lang: "en-US", default: true, localService: false },
  // As in Safari, the novelty voices come first, and every voice is the default.
  ...(LOCAL ? ["Albert", "Bad News", "local"] : []).map(
    (name) => ({ name, lang: name === "local" ? "en-GB" : "en-US", default: true, localService: true })),
];
speechSynthesis.speak = ({ text, voice }) => text && heard.push([text, voice.name]);
"""


def give_voices(page, *, local=True):
    page.add_init_script(_FAKE_SPEECH.replace("LOCAL", str(local).lower()))
    page.reload()


def hear(page, words):
    page.wait_for_function("words => heard.some(([text]) => text.includes(words))", arg=words)


def told(page, words):
    expect(page.locator(".says").last).to_contain_text(words)


def device(page):
    return next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "lastbone_device")
