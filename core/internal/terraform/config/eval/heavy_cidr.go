//go:build !nosdk

package eval

import (
	"errors"
	"fmt"
	"math/big"
	"net"
	"regexp"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Terraform reads 010.0.0.0 as 10.0.0.0, as Go once did.
var leadingZeros = regexp.MustCompile(`(^|\.)0+(\d+)\b`)

// cidrArguments reads a network and the whole numbers that follow it.
func cidrArguments(args []cty.Value) (*net.IPNet, []*big.Int, error) {
	_, network, err := net.ParseCIDR(leadingZeros.ReplaceAllString(args[0].AsString(), "$1$2"))
	if err != nil {
		return nil, nil, fmt.Errorf("invalid CIDR expression: %w", err)
	}
	var numbers []*big.Int
	for i, arg := range args[1:] {
		n, accuracy := arg.AsBigFloat().Int(nil)
		if accuracy != big.Exact {
			return nil, nil, function.NewArgErrorf(i+1, "value must be a whole number")
		}
		numbers = append(numbers, n)
	}
	return network, numbers, nil
}

// extraBits limits a prefix extension to what any address could have.
func extraBits(n *big.Int) int {
	if n.Sign() < 0 || n.BitLen() > 16 {
		return n.Sign() << 16
	}
	return int(n.Int64())
}

func cidrHost(args []cty.Value) (cty.Value, error) {
	network, numbers, err := cidrArguments(args)
	if err != nil {
		return cty.NilVal, err
	}
	host, err := cidr.HostBig(network, numbers[0])
	return cty.StringVal(host.String()), err
}

func cidrNetmask(args []cty.Value) (cty.Value, error) {
	network, _, err := cidrArguments(args)
	if err != nil {
		return cty.NilVal, err
	}
	if network.IP.To4() == nil {
		return cty.NilVal, fmt.Errorf("IPv6 addresses cannot have a netmask: %s", args[0].AsString())
	}
	return cty.StringVal(net.IP(network.Mask).String()), nil
}

func cidrSubnet(args []cty.Value) (cty.Value, error) {
	network, numbers, err := cidrArguments(args)
	if err != nil {
		return cty.NilVal, err
	}
	if numbers[0].Sign() < 0 {
		return cty.NilVal, errors.New("the prefix cannot be extended by a negative number of bits")
	}
	subnet, err := cidr.SubnetBig(network, extraBits(numbers[0]), numbers[1])
	return cty.StringVal(subnet.String()), err
}

func cidrSubnets(args []cty.Value) (cty.Value, error) {
	network, numbers, err := cidrArguments(args)
	if err != nil {
		return cty.NilVal, err
	}
	length, bits := network.Mask.Size()
	var subnets []cty.Value
	var last *net.IPNet
	for i, n := range numbers {
		size := length + extraBits(n)
		if size <= length {
			return cty.NilVal, function.NewArgErrorf(i+1, "must extend prefix by at least one bit")
		} else if size > bits {
			return cty.NilVal, function.NewArgErrorf(i+1, "would extend prefix to %d bits, which is too long for the address", size)
		}
		next, overflowed := &net.IPNet{IP: network.IP, Mask: net.CIDRMask(size, bits)}, false
		if last != nil {
			next, overflowed = cidr.NextSubnet(last, size)
		}
		if overflowed || !network.Contains(next.IP) {
			return cty.NilVal, function.NewArgErrorf(i+1, "not enough remaining address space for a subnet with a prefix of %d bits after %s", size, last)
		}
		subnets, last = append(subnets, cty.StringVal(next.String())), next
	}
	return values.Collect(cty.List(cty.String), subnets), nil
}
