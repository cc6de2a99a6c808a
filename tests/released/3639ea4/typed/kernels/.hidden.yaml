A hidden file is left out.
