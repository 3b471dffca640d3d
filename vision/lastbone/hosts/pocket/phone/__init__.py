"""The Python that runs in the browser. `browser` is the JavaScript that assets/worker.js lends it."""
