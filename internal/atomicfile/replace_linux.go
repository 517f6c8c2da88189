package atomicfile

import (
	"cmp"
	"syscall"

	"golang.org/x/sys/unix"
)

// create uses bare system calls, since package os would first set up the network poller.
func create(path string, data []byte) error {
	return fill(path, unix.O_CREAT|unix.O_EXCL, data, 0)
}

// fill makes data the contents of a file that has oldSize bytes.
func fill(path string, flags int, data []byte, oldSize int64) error {
	fd, err := unix.Open(path, unix.O_WRONLY|unix.O_CLOEXEC|flags, 0o666)
	if err != nil {
		return err
	}
	for rest := data; len(rest) > 0 && (err == nil || err == unix.EINTR); {
		var n int
		n, err = unix.Write(fd, rest)
		rest = rest[max(n, 0):]
	}
	if err == nil && oldSize > int64(len(data)) {
		err = unix.Ftruncate(fd, int64(len(data)))
	}
	if closeErr := unix.Close(fd); err == nil {
		return closeErr
	}
	return err
}

// replace puts the new contents at the path.
//
// Renaming over an old file makes ext4 flush the new one and free the old one's
// blocks, and waiting for the disk there can take longer than a whole compile.
// So the two are swapped, the old file is refilled while it is out of sight, and
// it is swapped back. The path keeps its blocks, owner and mode, and the
// temporary file never reaches the disk. From the first swap on, the path has
// the new contents whatever fails. A program that already has the old file open
// sees it change, as it would under a plain write.
func replace(s staged) error {
	// Another link to the old file must go on showing the old contents.
	if s.old == nil || s.old.Size() == 0 || s.old.Sys().(*syscall.Stat_t).Nlink != 1 || swap(s) != nil {
		return unix.Rename(s.temp, s.Path)
	}
	var err error
	if fill(s.temp, 0, s.Data, s.old.Size()) == nil {
		err = swap(s)
	}
	return cmp.Or(err, unix.Unlink(s.temp))
}

func swap(s staged) error {
	return unix.Renameat2(unix.AT_FDCWD, s.temp, unix.AT_FDCWD, s.Path, unix.RENAME_EXCHANGE)
}
