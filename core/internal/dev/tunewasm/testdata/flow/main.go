// Command flow takes every way by which Go enters a function other than at its start, inside loops and
// outside them, and prints what it computes.
package main

import "runtime"

func main() {
	println("growing", growing(3000))
	println("yielding", yielding())
	println("tangled", tangled(0), tangled(1))
	for i := range 4 {
		println("recovered", recovered(i))
	}
}

// growing outgrows its stack again and again, from inside a loop.
func growing(depth int) (sum int) {
	for i := range 3 {
		if sum += i; i == 1 && depth > 0 {
			sum += growing(depth - 1)
		}
	}
	return sum
}

// yielding is resumed at each depth of three loops.
func yielding() (sum int) {
	numbers := make(chan int)
	go func() {
		for n := 0; ; n++ {
			numbers <- n
		}
	}()
outer:
	for i := range 20 {
		for j := <-numbers % 7; j < 9; j++ {
			for k := range j {
				switch n := <-numbers; n % 23 {
				case 0:
					runtime.GC()
					continue outer
				case 5, 6:
					runtime.Gosched()
				default:
					sum = (sum*31 + i + j*k + n) % 1000003
				}
			}
			runtime.Gosched()
		}
	}
	return sum
}

// tangled has a loop with two ways in.
func tangled(n int) (sum int) {
	if n%2 == 1 {
		goto second
	}
first:
	sum += n * 3
	n++
second:
	if sum, n = sum*2+n, n+1; n%3 == 0 {
		runtime.Gosched()
	}
	if n < 20 {
		goto first
	}
	return sum
}

func recovered(kind int) (result int) {
	for i := range 3 {
		defer func() {
			if result = result*10 + i; recover() != nil {
				result += 5
			}
		}()
	}
	var nothing *int
	switch kind {
	case 0:
		return *nothing
	case 1:
		return []int{1}[kind]
	case 2:
		panic("stop")
	}
	return 7
}
