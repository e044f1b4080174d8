package service

// Matcher returns the test that the service makes of a string against one of a schema's patterns.
func Matcher(java string) func(string) bool { return (&pattern{text: java}).MatchString }

// GoPattern respells a schema's pattern for package regexp, which may still refuse it.
func GoPattern(java string) (text string, ok bool) { return FromJava(java) }
