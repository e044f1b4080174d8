resource "awscc_ssm_parameter" "this" {
  name        = "/app/mode"
  type        = "String"
  value       = "fast"
  description = "First draft"
}
