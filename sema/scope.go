package sema

type scope struct{}

func (s *scope) path() []string  { return nil }
func (s *scope) function() *Func { return nil }
