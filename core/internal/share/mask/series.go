package mask

import (
	"fmt"
	"iter"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"
)

// series is a run of possible stand-ins, in ascending order. None is made from a value's own
// characters: a series follows only from the value's look, its place and the schema's rules.
type series struct {
	size int
	at   func(i int) string
}

// wrap returns the series with each member passed through f, which must keep their order.
func (s series) wrap(f func(string) string) series {
	return series{s.size, func(i int) string { return f(s.at(i)) }}
}

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// counted is every text with one character from each of the sets in turn, each of which is sorted.
func counted(sets []string) series {
	size := 1
	for _, set := range sets {
		size = min(size*len(set), 1<<24)
	}
	return series{size, func(i int) string {
		text := make([]byte, len(sets))
		for at, set := range slices.Backward(sets) {
			text[at], i = set[i%len(set)], i/len(set)
		}
		return string(text)
	}}
}

// lettered is prefix with a, b, c, or with as many letters as count needs.
func lettered(prefix string, count int) series {
	sets := []string{alphabet}
	for room := len(alphabet); room < count; room *= len(alphabet) {
		sets = append(sets, alphabet)
	}
	return counted(sets).wrap(func(letters string) string { return prefix + letters })
}

// named gives stem-a and its like, cut or padded to the length that is demanded.
func named(stem, joint string, count int, d demands) series {
	letters := lettered("", count)
	prefix := strings.ReplaceAll(stem+"-", "-", joint)
	prefix = prefix[:max(0, min(len(prefix), d.longest-len(letters.at(0))))]
	padding := strings.Repeat("x", max(0, d.shortest-len(prefix)-len(letters.at(0))))
	if len(padding) > 1 {
		padding = joint + padding[len(joint):]
	}
	return letters.wrap(func(text string) string { return prefix + text + padding })
}

// spellings gives a stem in each way that a pattern may ask for.
func spellings(stem string, count int, d demands) iter.Seq[series] {
	return func(yield func(series) bool) {
		for _, inCase := range []func(string) string{strings.ToLower, capitalised, strings.ToUpper} {
			for _, joint := range []string{"-", "_", ""} {
				if !yield(named(stem, joint, count, d).wrap(inCase)) {
					return
				}
			}
		}
	}
}

func capitalised(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

var numeral = regexp.MustCompile(`^(-?)(\d+)(\.\d+)?([eE][+-]?\d+)?$`)

// numbered gives numbers with the sign, the count of whole digits and the exponent of a numeral. With
// those kept, their order as text is their order as numbers.
func numbered(parts []string, d demands) series {
	sign, digits, exponent := parts[1], len(parts[2]), parts[4]
	const mostExact, firstAccount = 15, 1
	fraction, first := "", int64(math.Pow10(min(digits, mostExact)-1))
	end := first * 10
	if parts[3] != "" {
		fraction = ".5"
	}
	if parts[2] == "0" || digits == 1 && fraction != "" {
		// The whole part is public, as every single digit is.
		return series{899, func(i int) string {
			return sign + parts[2] + "." + strings.TrimRight(fmt.Sprint(101+i), "0") + exponent
		}}
	}
	if digits > 4 {
		first += firstAccount
	}
	if sign == "" && d.least > float64(first) && d.least < float64(end) {
		first = int64(math.Ceil(d.least))
	}
	zeros := strings.Repeat("0", max(0, digits-mostExact))
	return series{int(min(end-first, math.MaxInt32)), func(i int) string { return sign + fmt.Sprint(first+int64(i)) + zeros + fraction + exponent }}
}

var (
	webAddress  = regexp.MustCompile(`^(https?|s3|wss?)://`)
	mailAddress = regexp.MustCompile(`^[^\s@:/]+@[^\s@:/]+\.[A-Za-z]+$`)
	awsID       = regexp.MustCompile(`^(acl|ami|eipalloc|eni|fs|i|igw|lt|nat|pcx|pl|rtb|sg|snap|subnet|tgw|vol|vpc|vpce)-[0-9a-f]{8,17}$`)
)

// lookalike gives stand-ins of the same kind as a text that is a time, an address or an AWS id.
func lookalike(text, stem string, count int) (series, bool) {
	octets := func(format string) series {
		return series{150 * 150, func(i int) string { return fmt.Sprintf(format, 100+i/150, 100+i%150) }}
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if _, err := time.Parse(layout, text); err == nil {
			return series{100_000, func(i int) string { return time.Date(2001, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(layout) }}, true
		}
	}
	address, _ := netip.ParseAddr(text)
	block, _ := netip.ParsePrefix(text)
	switch {
	case address.Is4():
		return octets("10.0.%d.%d"), true
	case address.Is6():
		return octets("2001:db8::%d:%d"), true
	case block.Addr().Is4():
		return octets("10.%d.%d.0/24"), true
	case block.Addr().Is6():
		return octets("2001:db8:%d:%d::/64"), true
	case webAddress.MatchString(text):
		return lettered(webAddress.FindString(text)+"example.com/"+stem+"-", count), true
	case mailAddress.MatchString(text):
		return lettered("user-", count).wrap(func(user string) string { return user + "@example.com" }), true
	case awsID.MatchString(text):
		kind, id, _ := strings.Cut(text, "-")
		return series{math.MaxInt32, func(i int) string { return fmt.Sprintf("%s-%0*x", kind, len(id), i+1) }}, true
	}
	return series{}, false
}
