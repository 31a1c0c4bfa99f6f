#!/bin/sh
# install-torch.sh PYTHON INDEX: installs the pinned torch from that index, without its dependencies.
# If the index is out of reach, it says so and leaves torch to pip's own index.
set -eu
python=$1 index=$2

install() {
    "$python" -m pip install --quiet --disable-pip-version-check --no-deps \
        --constraint requirements.txt "$@" torch
}

# It may be installed already, or be among the wheels that pip is set up to find on disk.
install --no-index 2>/dev/null && exit
install --index-url "$index" --retries 1 --timeout 10 && exit
echo "torch could not be had from TORCH_INDEX, so it will come from pip's own index." >&2
echo "On PyPI that is the CUDA build, of several gigabytes. Press Ctrl-C to stop." >&2
