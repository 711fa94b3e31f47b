#!/bin/sh
# Gradescope runs this once, as root, to build the image. Its own Python is left as it is.
set -eu
umask 022  # Submitted code runs as another user, who has to be able to read the installation.
home=/opt/first-descent
source=/autograder/source

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y bubblewrap libseccomp2
python3 -m pip --version || DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
python3 -m pip install --no-cache-dir --target "$home/uv" uv

# uv fetches a Python into $home, unless the image has one that is new enough.
export UV_PYTHON_INSTALL_DIR="$home/python" UV_NO_CACHE=1
"$home/uv/bin/uv" venv --python '>=3.11' "$home/venv"
"$home/uv/bin/uv" pip install --python "$home/venv" --compile-bytecode \
    "$source"/first_descent-*.whl -r "$source/requirements.txt"
"$home/venv/bin/python" -c 'import matplotlib.pyplot'  # Lists the fonts now, and not at each run.
