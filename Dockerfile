FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/crazy-eights \
    && /opt/crazy-eights/bin/pip install --no-cache-dir -c constraints.txt '.[postgres]' \
    && install deploy/back-off.sh /opt/crazy-eights/bin/back-off

FROM python:3.13-slim
RUN useradd --uid 10008 --create-home eights && install -d -o eights -m 700 /data
COPY --from=build /opt/crazy-eights /opt/crazy-eights
ENV PATH=/opt/crazy-eights/bin:$PATH PYTHONUNBUFFERED=1
USER 10008
WORKDIR /data
VOLUME /data
ENTRYPOINT ["back-off", "crazy-eights"]
CMD ["run"]
