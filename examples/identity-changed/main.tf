resource "awscc_rds_db_subnet_group" "this" {
  db_subnet_group_name        = "Orders"
  db_subnet_group_description = "Private subnets"
  subnet_ids                  = ["subnet-0a", "subnet-0b"]
}
