version: 1
expectations: []
