resource "awscc_rds_db_cluster" "this" {
  db_cluster_identifier        = "orders"
  engine                       = "aurora-postgresql"
  preferred_maintenance_window = "Sun:05:00-Sun:06:00"
}
