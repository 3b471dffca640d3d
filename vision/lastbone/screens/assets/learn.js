// Reads the coach's bubble aloud, and keeps the marked part of a zoomed table in view.

const speech = window.speechSynthesis;
let lastSpoken;
let lastFocus;

// Some browsers offer voices that send the words to a server. Only one on this device is used.
function localVoice() {
  const voices = (speech?.getVoices() ?? []).filter((voice) => voice.localService && /^en/i.test(voice.lang));
  return voices.find((voice) => voice.default) ?? voices[0];
}

function speak(words) {
  const voice = localVoice();
  if (!voice) return false;
  speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 0.92 }));
  return true;
}

function readNewWords() {
  const words = [...document.querySelectorAll(".says[data-aloud]")].at(-1)?.dataset.words;
  if (words === lastSpoken) return;
  if (!words) speech?.cancel();
  if (!words || speak(words)) lastSpoken = words;
}

function followMarks() {
  const table = document.querySelector(".felt.zoomed");
  const focus = table?.dataset.focus;
  if (focus === lastFocus) return;
  lastFocus = focus;
  const mark = table?.querySelector(`[data-tile="${focus}"]`)?.getBoundingClientRect();
  if (!mark) return;
  const frame = table.getBoundingClientRect();
  table.scrollBy(
    mark.left + mark.width / 2 - frame.left - frame.width / 2,
    mark.top + mark.height / 2 - frame.top - frame.height / 2,
  );
}

function refresh() {
  document.documentElement.classList.toggle("has-voice", Boolean(localVoice()));
  readNewWords();
  followMarks();
}

document.addEventListener("click", ({ target }) => {
  const bubble = target.closest?.("[data-say]")?.closest(".says");
  if (bubble) speak(bubble.dataset.words);
});

// An iPhone stays silent until speech has once been started from within a tap.
document.addEventListener("click", () => speech?.speaking || speak(""), { once: true });

speech?.addEventListener("voiceschanged", refresh);
new MutationObserver(refresh).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-words", "data-aloud", "data-focus"],
});
