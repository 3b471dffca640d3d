// The camera's own light. Call it each time that a camera has been opened: the button shows only where there is one.

export function offerTorch(button, video) {
  const [track] = video.srcObject?.getVideoTracks() ?? [];
  button.style.display = track?.getCapabilities?.().torch ? "" : "none";
  button.ariaPressed = "false";
  button.onclick = () => {
    const torch = button.ariaPressed === "false";
    track.applyConstraints({ ...track.getConstraints(), advanced: [{ torch }] }).then(
      () => (button.ariaPressed = String(torch)),
      () => (button.style.display = "none"),
    );
  };
}
