"""Reading stores that are not this workspace's own: exports, OpenMem databases and PARA folders of any shape."""
