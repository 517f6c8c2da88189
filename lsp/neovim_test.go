package lsp

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const serveVariable = "HLSL_LSP_TEST_SERVE"

// Neovim is set up with the manual's own lines.
func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Skip("nvim is not installed")
	}
	manual, err := os.ReadFile("../docs/editor.md")
	if err != nil {
		t.Fatal(err)
	}
	_, setup, _ := strings.Cut(string(manual), "```lua")
	setup, _, _ = strings.Cut(setup, "```")
	self, _ := os.Executable()
	script, _ := filepath.Abs("testdata/neovim.lua")
	c := &client{TB: t, dir: t.TempDir()}
	c.write("init.lua", strings.Replace(setup, "{ 'hlsl-lsp' }", "{ [["+self+"]] }", 1))
	c.write("a.hlsl", strings.Replace(blur, "UAV(u0)", "UAV(u0, spcae = 0)", 1))

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvim, "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", script)
	cmd.Dir = c.dir
	cmd.Env = append(cmd.Environ(), serveVariable+"=1", "XDG_STATE_HOME="+c.dir, "XDG_CONFIG_HOME="+c.dir, "XDG_DATA_HOME="+c.dir)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	contains(t, string(out), "diagnostic: spcae\n", "completion: CBV RootConstants\n", "Root parameter 0, which costs 2 DWORDs")
}
