//go:build unix

package preprocess

import (
	"io"
	"syscall"
)

// readFile reads the host's files with four system calls. An os.File takes twice
// as many, and starts the poller, which shows in a compile of one millisecond.
func readFile(fsys FileSystem, name string) ([]byte, error) {
	if _, isHost := fsys.(OS); !isHost {
		return readPortably(fsys, name)
	}
	fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(fd)
	var info syscall.Stat_t
	if err := syscall.Fstat(fd, &info); err != nil {
		return nil, err
	}
	return readContents(descriptor(fd), info.Mode&syscall.S_IFMT == syscall.S_IFREG, info.Size)
}

type descriptor int

func (fd descriptor) Read(buf []byte) (int, error) {
	n, err := syscall.Read(int(fd), buf)
	if n == 0 {
		err = io.EOF
	}
	return max(n, 0), err
}
