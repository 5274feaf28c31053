FROM python:3.11-slim AS build
RUN python -m venv /opt/hexcrawl
WORKDIR /source
COPY requirements.txt .
RUN /opt/hexcrawl/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/hexcrawl/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 1000 --create-home hexcrawl && install --directory --owner hexcrawl --mode 700 /data /secrets
COPY --from=build /opt/hexcrawl /opt/hexcrawl
ENV PATH=/opt/hexcrawl/bin:$PATH HEXCRAWL_DATA=/data PYTHONUNBUFFERED=1
USER hexcrawl
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["hexcrawl", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-link"]
