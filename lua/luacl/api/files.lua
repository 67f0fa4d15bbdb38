--- Loading and saving Arrays.

return {
  {
    title = "Files",
    see = "files.md#loading",
    {
      "cl.load(path: string, options?: LoadOptions): Loaded, table|nil, table|nil",
      [[Reads Arrays from a file. A `.npy` file gives one Array. A PNG, JPEG, PBM, PGM or PPM picture gives
      one of the shape `{height, width, channels}`, where grey has no third axis. A `.npz` file gives a table
      of Arrays by name, and a `.safetensors` file also its metadata. CSV and TSV give three results: an Array
      of the numeric columns, their names, and a table of the text columns by name.]],
    },
    {
      "cl.load_bytes(bytes: string|HostLike, options?: LoadOptions): Loaded, table|nil, table|nil",
      "Works as `cl.load` does, on a string or other memory that holds the file's contents.",
    },
    { "alias Loaded: Array|table<string, Array>", "An Array, or an archive's Arrays by name." },
    {
      "table LoadOptions",
      "For `cl.load`.",
      "type?: TypeLike # by default the file's, and double for CSV; a picture is rescaled to it",
      "device?: Queue|DeviceLike # where the Arrays live, in place of the default queue",
      "orient?: boolean # false ignores a picture's EXIF orientation",
      "max_pixels?: number # the largest picture to accept, by default 2^28",
      "names?: string|string[]|function # which of an archive's Arrays to load",
      "columns?: ColumnKeys # the columns of CSV to load as numbers; by default all that hold numbers",
      "text?: ColumnKeys # the columns of CSV to load as lists of strings",
      "header?: boolean # whether the first row of CSV names the columns; by default it is detected",
      "skip?: integer|integer[] # how many lines of CSV to leave out at the top, or which lines",
      "separator?: string # the character between the cells of CSV; by default it is detected",
      "decimal?: '.'|',' # the decimal mark of CSV; by default it is detected",
      "missing?: string|string[] # further texts that mark a missing value in CSV",
      "encoding?: string # the text encoding of CSV that has no byte order mark, by default UTF-8",
    },
    {
      "alias ColumnKeys: string|integer|(string|integer)[]",
      "Columns by name, in any letter case, or by position from 1.",
      see = "csv.md#options",
    },
    {
      "cl.save(a: Array|table<string, Array>, path: string, options?: SaveOptions)",
      "Writes an Array as `.npy`, CSV or a picture, or a table of them as `.npz`, `.safetensors` or CSV. "
        .. "The file is written whole or not at all.",
      method = true,
      see = "files.md#saving",
    },
    {
      "table SaveOptions",
      "For `cl.save`.",
      "format?: 'npy'|'npz'|'safetensors'|'csv'|'tsv'|'png'|'jpg'|'jpeg'|'pbm'|'pgm'|'ppm'|'pnm' "
        .. "# by default the path's extension decides",
      "quality?: integer # for JPEG, 1 to 100; by default 90",
      "depth?: integer # the bits in each channel of a picture, 8 or 16",
      "compress?: boolean # whether to compress a .npz file",
      "metadata?: table<string, string> # strings by name, to store in a .safetensors file",
      "columns?: string|string[] # the names in a CSV header; for a table, also which Arrays to write",
      "separator?: string # the character between the cells of CSV",
      "decimal?: '.'|',' # the decimal mark of CSV",
    },
  },
}
