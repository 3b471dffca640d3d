"""What a laptop gives the camera: pictures through OpenCV and Pillow, and networks through onnxruntime."""
