#!/usr/bin/env bash
# Gradescope runs this as root when it builds the image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
prefix="${MLKATA_PREFIX:-/opt/mlkata}"
# Student code may run as an unprivileged user, who must be able to read Python and NumPy.
umask 022

if ! /usr/bin/python3 -m pip --version >/dev/null 2>&1 || ! ldconfig -p | grep libseccomp.so.2 >/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip libseccomp2
fi

# The image's Python may be too old, and Gradescope's harness needs it as it is. So uv finds a
# newer one among the system's, or else fetches one into the prefix.
/usr/bin/python3 -m pip install --quiet --upgrade --target "$prefix/uv" uv
export PATH="$prefix/uv/bin:/usr/local/bin:/usr/bin:/bin" UV_PYTHON_INSTALL_DIR="$prefix/python"
uv venv --clear --no-project --python ">=3.11,<3.14" "$prefix/venv"
uv pip install --python "$prefix/venv" --compile-bytecode --link-mode copy \
  -r "$source/requirements.txt" -c "$source/constraints.txt"
chmod go-rwx "$prefix"/venv/lib/python3*/site-packages/sklearn
