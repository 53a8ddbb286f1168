"""Where frames come from."""

import os

import cv2

# FFmpeg's and OpenCV's own messages repeat a stream's address, password included.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
# Or OpenCV opens one source at a time, and a silent camera keeps the others waiting. FFmpeg has locks of its own.
os.environ["OPENCV_FFMPEG_IS_THREAD_SAFE"] = "1"
