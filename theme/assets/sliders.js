// Every frame is drawn at build time. Without this script the page shows the first one chosen.
for (const slider of document.querySelectorAll("figure.drawing .slider")) {
  const frames = slider.parentElement.querySelectorAll(".frame");
  const input = slider.querySelector("input");
  const show = () => {
    frames.forEach((frame, index) => (frame.hidden = index !== input.valueAsNumber));
    const value = frames[input.valueAsNumber].dataset.value;
    slider.querySelector("output").textContent = value;
    input.setAttribute("aria-valuetext", value);
  };
  input.addEventListener("input", show);
  show();
  slider.hidden = false;
}
