# avgraph as PAN's organisers call a submission, with the built-in models and no network:
#   docker build -t avgraph .
#   docker run --rm --network none -v "$IN":/in:ro -v "$OUT":/out avgraph -i /in -o /out
FROM python:3.11-slim
COPY constraints.txt LICENSE /avgraph/
COPY skinny /avgraph/skinny
COPY src /avgraph/src
RUN pip install --no-cache-dir --constraint /avgraph/constraints.txt /avgraph/skinny
ENTRYPOINT ["avgraph", "predict"]
