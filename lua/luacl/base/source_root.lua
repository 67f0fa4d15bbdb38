--- What the chunk name of each of luacl's own files starts with. It tells luacl's functions from the user's.

return debug.getinfo(1, "S").source:match "^(@.*[/\\])[^/\\]+[/\\][^/\\]+$" or "=luacl"
