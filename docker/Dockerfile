# One image for the site, its workers and its sweeper. The context is the top of the checkout.
FROM python:3.11-slim-bookworm AS build
# On Linux, PyTorch comes with 3 GB of CUDA libraries. To go without, set this to the address of its CPU-only index.
ARG TORCH_INDEX=""
ARG EXTRA_PACKAGES=""
ENV PATH=/opt/rephrain/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source
RUN python -m venv /opt/rephrain
RUN pip install torch==2.13.0 ${TORCH_INDEX:+--index-url $TORCH_INDEX}
COPY requirements.txt .
RUN pip install --requirement requirements.txt $EXTRA_PACKAGES
COPY . .
RUN pip install --no-deps .

FROM python:3.11-slim-bookworm
# METEOR finds synonyms in WordNet.
RUN apt-get update && apt-get install --yes --no-install-recommends wordnet-base && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --create-home rephrain && install -d -o rephrain -g rephrain -m 700 /data /models
COPY --from=build /opt/rephrain /opt/rephrain
ENV PATH=/opt/rephrain/bin:$PATH PYTHONUNBUFFERED=1
ENV REPHRAIN_HOME=/data REPHRAIN_CACHE=/models/converted HF_HOME=/models/downloaded
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["rephrain", "serve", "--host", "0.0.0.0", "--port", "8000"]
