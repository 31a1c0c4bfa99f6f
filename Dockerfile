FROM python:3.11-slim-bookworm AS build

ENV PATH=/opt/venv/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
RUN python -m venv /opt/venv

# On Linux the default index has only the CUDA build of torch, which is several gigabytes larger.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY requirements.txt requirements-dev.txt ./
RUN pip install --no-deps --index-url "$TORCH_INDEX" torch==2.13.0 \
    && pip install --requirement requirements.txt

COPY pyproject.toml README.md ./
COPY lazarus lazarus
RUN pip install --constraint requirements.txt --constraint requirements-dev.txt \
        ".[mcp,ocr,postgres,queue]" \
    && LAZARUS_MODELS_DIR=/opt/models lazarus models download


FROM python:3.11-slim-bookworm

# Debian drops old versions from its archive, so a pin here would soon break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home lazarus \
    && install --directory --owner lazarus --mode 700 /data /files
COPY --from=build /opt/venv /opt/venv
COPY --from=build /opt/models /opt/models

ENV PATH=/opt/venv/bin:$PATH LAZARUS_HOME=/data LAZARUS_MODELS_DIR=/opt/models
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["lazarus"]
CMD ["serve", "--host", "0.0.0.0"]
