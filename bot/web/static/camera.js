// Taking photos with a laptop's camera.

import { $, count, showProblem } from "./dom.js";
import { addFiles } from "./tray.js";

const video = $("camera-view");
const REASONS = {
  NotAllowedError: "The browser blocked the camera. Allow it for this page, and try again.",
  NotFoundError: "No camera was found. You can drop, paste or pick photos instead.",
};
let taken = 0;

export async function openCamera() {
  $("take").disabled = true;
  try {
    const wanted = { facingMode: "environment", width: { ideal: 1280 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    await video.play();
    taken = 0;
    $("camera-done").textContent = "Done";
    $("camera").showModal();
  } catch (error) {
    stop();
    showProblem(REASONS[error.name] ?? "The camera would not start. Is another program using it?");
  }
}

function stop() {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.srcObject = null;
  $("take").disabled = false;
  $("text").focus();
}

$("camera").addEventListener("close", stop);

$("shutter").addEventListener("click", async () => {
  const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
  canvas.getContext("2d").drawImage(video, 0, 0);
  const name = `camera photo ${++taken}`;
  $("camera-done").textContent = `Done (${count(taken, "photo")})`;
  addFiles([new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 })], name)]);
});
