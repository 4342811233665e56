# From the repository's root: docker build -f docker/Dockerfile .

FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm && python -m venv /opt/wenmai
ENV PATH=/opt/wenmai/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source
# The CPU build of torch. compose.nvidia.yaml names PyPI, whose build has CUDA.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY requirements.txt .
RUN pip install --index-url "$TORCH_INDEX" --no-deps "$(grep ^torch== requirements.txt)" \
 && pip install -r requirements.txt
COPY . .
RUN pip install --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home wenmai \
 && install -d -o wenmai -g wenmai /data /data/files /encoders /backups
COPY --from=build /opt/wenmai /opt/wenmai
ENV PATH=/opt/wenmai/bin:$PATH WENMAI_HOME=/data HF_HOME=/encoders PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/wenmai
EXPOSE 8000
ENTRYPOINT ["wenmai"]
CMD ["start", "--host", "0.0.0.0"]
