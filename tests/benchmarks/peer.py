"""The fastest stack a user could assemble: decoding, and two bare YOLO26n passes on OpenVINO.

Ultralytics is AGPL, so it is installed into a throw-away folder, and only its exported networks are kept.
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from inference.vision.runtime import openvino  # with its telemetry off

_EXPORT = """
import torch
from ultralytics import YOLO
for name in ("yolo26n-seg", "yolo26n"):
    YOLO(name + ".yaml").export(format="onnx", imgsz=(384, 640), simplify=False)
network, picture = YOLO("yolov5s.yaml").model.fuse().eval().requires_grad_(False), torch.zeros(1, 3, 384, 640)
network(picture)  # lays out its anchors
torch.export.save(torch.export.export(network, (picture,)), "yolov5s.pt2")
"""


def build(folder):
    if (folder / "yolov5s.pt2").exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", scratch]
        subprocess.run([*install, "--no-deps", "ultralytics", "ultralytics-thop"], check=True)
        subprocess.run([*install, "matplotlib", "requests"], check=True)
        quiet = {
            "YOLO_OFFLINE": "true",
            "YOLO_AUTOINSTALL": "false",
            "ORT_DISABLE_TELEMETRY": "1",
            "YOLO_CONFIG_DIR": scratch,
        }
        subprocess.run(
            [sys.executable, "-c", _EXPORT],
            cwd=folder,
            env=os.environ | quiet | {"PYTHONPATH": scratch},
            check=True,
            stdout=sys.stderr,
        )


def frames_per_s(video, work, most=10**9, finish=lambda: None):
    capture, count = cv2.VideoCapture(str(video), cv2.CAP_FFMPEG), 0
    work(capture.read()[1])
    started_s = time.perf_counter()
    while count < most and (picture := capture.read()[1]) is not None:
        work(picture)
        count += 1
    finish()
    return count / (time.perf_counter() - started_s)


def _input(picture):
    return cv2.dnn.blobFromImage(cv2.resize(picture, (640, 384)), 1 / 255, swapRB=True)


def yolo26(folder, video, most):
    """The better of running the two networks in turn on both cores, and side by side on one each."""
    core, files = openvino.Core(), [folder / f"{name}.onnx" for name in ("yolo26n-seg", "yolo26n")]
    in_turn = [core.compile_model(file, "CPU").create_infer_request() for file in files]
    one_each = {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
    beside = [core.compile_model(file, "CPU", one_each).create_infer_request() for file in files]

    def run_in_turn(picture):
        blob = _input(picture)
        for request in in_turn:
            request.infer([blob], share_inputs=True, share_outputs=True)

    def run_beside(picture):
        blob = _input(picture)
        for request in beside:
            request.wait()
            request.start_async([blob])

    return max(
        frames_per_s(video, run_in_turn, most),
        frames_per_s(video, run_beside, most, lambda: [request.wait() for request in beside]),
    )


def yolov5s(folder, video, most):
    """Op by op in torch, as the published method ran it."""
    import torch

    network = torch.export.load(folder / "yolov5s.pt2").module()
    with torch.inference_mode():
        return frames_per_s(
            video, lambda picture: network(torch.from_numpy(np.ascontiguousarray(_input(picture)))), most
        )
