-- Prints a diagnostic, a completion and a hover from the root signature in a.hlsl.
vim.cmd('filetype on')
vim.cmd.edit('a.hlsl')
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end), 'no diagnostic came')
local d = vim.diagnostic.get(0)[1]
io.write('diagnostic: ', vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1], '\n')

local function ask(method, pattern)
  assert(vim.fn.search(pattern, 'ce') > 0)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local reply = assert(client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 60000))
  return assert(reply.result, vim.inspect(reply))
end

io.write('hover: ', ask('textDocument/hover', 'CBV').contents.value, '\n')

vim.cmd([[%s/"StaticSampler(s0)"/"StaticSampler(s0), C"/]])
local labels = vim.tbl_map(function(item) return item.label end, ask('textDocument/completion', ', C"').items)
table.sort(labels)
io.write('completion: ', table.concat(labels, ' '), '\n')
