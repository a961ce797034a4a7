# One image for the web server and the workers, on a CPU or a GPU.
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/quizgen
WORKDIR /source
COPY requirements.txt ./
# torch brings its own CUDA libraries. CTranslate2 brings none, and loads CUDA 12's cuBLAS.
RUN /opt/quizgen/bin/pip install --no-cache-dir -r requirements.txt nvidia-cublas-cu12==12.9.3.13
COPY pyproject.toml README.md LICENSE ./
COPY ml ml
COPY quizgen quizgen
COPY webapp webapp
COPY static static
COPY templates templates
RUN /opt/quizgen/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
# For PDFs that quote other scripts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-core \
    && rm -r /var/lib/apt/lists
RUN useradd --create-home --uid 1000 quizgen && install -d -o quizgen -g quizgen /data /models
COPY --from=build /opt/quizgen /opt/quizgen
ENV PATH=/opt/quizgen/bin:$PATH \
    LD_LIBRARY_PATH=/opt/quizgen/lib/python3.11/site-packages/nvidia/cublas/lib \
    PYTHONUNBUFFERED=1 \
    QUIZGEN_HOME=/data \
    QUIZGEN_MODELS=/models \
    HOST=0.0.0.0 \
    PORT=8000
USER quizgen
WORKDIR /data
EXPOSE 8000
CMD ["quizgen", "web"]
