resource "awscc_wafv2_ip_set" "this" {
  name               = "office"
  scope              = "REGIONAL"
  ip_address_version = "IPV4"
  addresses          = ["203.0.113.0/24", "192.0.2.0/24", "198.51.100.0/24"]
}
