resource "awscc_ec2_vpc" "this" {
  ipv_4_ipam_pool_id   = "ipam-pool-0123456789abcdef0"
  ipv_4_netmask_length = 20
  enable_dns_hostnames = false
}
