%YAML 1.1
%TAG !e! tag:example,2000:
---
version: !!str 1
expectations:
- &e { tests: [!e!x "a\x41\u00e9", 'b''c'], ? reason : !<tag:%41> d, message: '\w+(?i)x{2,3}' }
- <<: [*e]
  clause: >-
    folded
  reason: |+
    kept
