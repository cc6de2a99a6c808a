# The failures, flakes and skips that you know of. To add those of a night, take its results.jsonl:
#   clproof report results.jsonl --update-expect clproof/expect.yaml
version: 1
expectations:
