resource "awscc_eks_cluster" "this" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/cluster"

  resources_vpc_config = { subnet_ids = ["subnet-1", "subnet-2"] }
  kubernetes_network_config = {
    ip_family              = "ipv4"
    elastic_load_balancing = { enabled = true }
  }
}
