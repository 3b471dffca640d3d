// Reads words aloud with the device's own voice, and announces results to screen readers.

const speech = window.speechSynthesis;
const called = new Set();
let lastSpoken;

// Some browsers offer voices that send the words to a server. Only one on this device is used.
function localVoice() {
  const voices = (speech?.getVoices() ?? []).filter((voice) => voice.localService && /^en/i.test(voice.lang));
  // Safari calls every voice the default, which then says nothing.
  const defaults = voices.filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0];
  const plain = voices.filter(({ name, voiceURI }) => !NOVELTY.test(`${name} ${voiceURI}`));
  return plain.find((voice) => voice.lang === navigator.language) ?? plain[0] ?? voices[0];
}

// Apple's singing, whispering and robot voices. Their names are translated, but their URIs are not.
const NOVELTY = new RegExp(
  "\\b(eloquence|albert|bad ?news|bahh|bells|boing|bubbles|cellos|deranged|eddy|flo|fred|good ?news|grandma|grandpa|" +
    "hysterical|jester|junior|kathy|organ|princess|ralph|reed|rocko|sandy|shelley|superstar|trinoids|whisper|wobble|zarvox)\\b",
  "i",
);

function speak(words, waitsItsTurn) {
  const voice = localVoice();
  if (!voice) return false;
  if (!waitsItsTurn) speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 0.92 }));
  return true;
}

function readNewWords() {
  const words = [...document.querySelectorAll(".says[data-aloud]")].at(-1)?.dataset.words;
  if (words === lastSpoken) return;
  if (!words) speech?.cancel();
  if (!words || speak(words)) lastSpoken = words;
}

// What a live table calls out is said once, however often it is drawn.
function callOut() {
  for (const { dataset } of document.querySelectorAll("[data-call]")) {
    if (!called.has(dataset.call) && speak(dataset.words, true)) called.add(dataset.call);
  }
}

// A live region is only heard if it was on the page before its words were, so this one is never redrawn.
const announcer = document.body.appendChild(document.createElement("div"));
announcer.className = "announcer";
announcer.setAttribute("aria-live", "polite");

// Called after each drawing.
export function speakUp() {
  document.documentElement.classList.toggle("has-voice", Boolean(localVoice()));
  readNewWords();
  callOut();
  const words = (document.querySelector(".sheet [data-announce]") ?? document.querySelector("[data-announce]"))?.dataset.words;
  if ((words ?? "") !== announcer.textContent) announcer.textContent = words ?? "";
}

document.addEventListener("click", ({ target }) => {
  const words = target.closest?.("[data-say]")?.dataset.say;
  if (words) speak(words);
});

// An iPhone stays silent until speech has once been started from within a tap.
document.addEventListener("click", () => speech?.speaking || speak(""), { once: true });

speech?.addEventListener("voiceschanged", speakUp);
