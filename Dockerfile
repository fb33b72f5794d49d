FROM python:3.12-slim

RUN --mount=target=/source pip install --no-cache-dir "/source[cluster]" \
    && useradd --uid 1000 --create-home hearts \
    && install -d -o hearts /data
USER hearts

# Compiled now, so that no first game waits for it.
ENV NUMBA_CACHE_DIR=/home/hearts/compiled
RUN python -c "from hearts.bots.strong import warm_up; warm_up()"

ENV HEARTS_CONTAINER=true HEARTS_HOST=0.0.0.0 HEARTS_PORT=8000 HEARTS_DATABASE=/data/hearts.db
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/healthz' % os.environ['HEARTS_PORT'])"]
ENTRYPOINT ["hearts"]
CMD ["serve"]
