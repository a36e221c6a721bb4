FROM python:3.13-slim

WORKDIR /opt/rollbook
COPY requirements.txt ./
RUN pip install --no-cache-dir --require-hashes -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY docs docs
COPY src src
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system rollbook \
    && install -d -o rollbook -m 700 /data

USER rollbook
ENV ROLLBOOK_DB=/data/rollbook.db ROLLBOOK_HOST=0.0.0.0 ROLLBOOK_QUIET=yes
VOLUME /data
EXPOSE 8420
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/healthz')"]
CMD ["rollbook", "serve"]
